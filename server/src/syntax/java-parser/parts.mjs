// By path, because the package's entry point builds a lexer, which takes most of its start-up and which we do not need.
export { default as JavaParser } from '../../../../node_modules/java-parser/src/parser.js';
export { tokens as tokenTypes } from '../../../../node_modules/java-parser/src/tokens.js';
