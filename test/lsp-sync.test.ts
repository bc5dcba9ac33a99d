import assert from 'node:assert/strict';

import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { kryoscope } from './support/cli';
import { LspClient, uriOf } from './support/lsp-client';
import { sharedServer } from './support/lsp-suite';
import { javaSource, job, shop, sourcePath } from './support/shop';
import { flinkPom, temporaryProject, writeFiles } from './support/temporary-project';

const brokenOrder = 'public class Order { public String id; public Object payload; }';
const cleanOrder = 'public class Order { public String id; }';
const broken = shop({ Job: job(), Order: brokenOrder });

describe('language server: diagnostics', () => {
  const openFolder = sharedServer();

  it('reports on closed files, with the rule, its page and the use', async () => {
    const { client, file } = await openFolder(broken);
    const [diagnostic, ...others] = await client.diagnostics(file('Order'));
    assert.deepEqual(others, []);
    assert.equal(diagnostic.code, 'object-field');
    assert.equal(diagnostic.severity, 2);
    assert.deepEqual(diagnostic.range.start, client.positionOf(file('Order'), 'Object payload'));
    assert.match(diagnostic.codeDescription?.href ?? '', /docs\/rules\/object-field\.md$/);
    assert.ok(existsSync(fileURLToPath(diagnostic.codeDescription?.href ?? '')));
    assert.equal(diagnostic.relatedInformation?.[0].location.uri, uriOf(file('Job')));
  });

  it('gives the findings of the command line', async () => {
    const root = temporaryProject();
    cpSync('examples', root, { recursive: true });
    writeFiles(root, { 'kryoscope.json': '{"flinkVersion": "1.20", "rules": {"raw-type": "error"}}' });
    const { client } = await openFolder(root);
    const inEditor = [...new Map(client.published.map((it) => [it.file, it.diagnostics]))].flatMap(
      ([file, diagnostics]) =>
        diagnostics
          .filter(({ severity }) => severity === 1 || severity === 2)
          .map(({ range: { start, end }, code, severity, message }) =>
            [
              relative(root, file),
              start.line + 1,
              start.character + 1,
              end.line + 1,
              end.character + 1,
              code,
              severity === 1 ? 'error' : 'warning',
              message,
            ].join(' '),
          ),
    );
    const run = kryoscope(root, 'check', '--format', 'json');
    const onCommandLine = JSON.parse(run.stdout).findings.map((it) =>
      [it.file, it.line, it.column, it.endLine, it.endColumn, it.rule, it.severity, it.message].join(' '),
    );
    assert.ok(onCommandLine.length >= 8);
    assert.deepEqual(inEditor.sort(), onCommandLine.sort());
  });

  it('prefers an unsaved buffer to the disk, until it is closed', async () => {
    const { client, root, file } = await openFolder(broken);
    await client.open(file('Order'));
    await client.replace(file('Order'), 'Object payload', 'String payload');
    assert.deepEqual(await client.rules(file('Order')), []);

    writeFiles(root, shop({ Order: 'public class Order { public List items; }' }));
    await client.changedOnDisk('changed', file('Order'), join(root, 'pom.xml'));
    assert.deepEqual(await client.rules(file('Order')), []);
    await client.close(file('Order'));
    assert.deepEqual(await client.rules(file('Order')), ['raw-type']);
  });

  it('answers the edited file first, then open files, and is silent about those that did not change', async () => {
    const order = 'public class Order { public A a; public B b; public Object payload; }';
    const [A, B, C] = ['A', 'B', 'C'].map((name) => `public class ${name} { public Object value; }`);
    const { client, file } = await openFolder(shop({ A, B, C, Job: job(), Order: order }));
    await client.open(file('B'));
    await client.open(file('Order'));
    await client.settled();
    client.published.length = 0;

    await client.replace(file('Order'), 'public A a; public B b;', '');
    await client.settled();
    assert.deepEqual(
      client.published.map((it) => it.file),
      ['Order', 'B', 'A'].map(file),
    );
    assert.equal(client.published[0].version, 2);
  });

  it('keeps the findings in place while a member is half typed', async () => {
    const { client, file } = await openFolder(
      shop({ Job: job(), Order: 'public class Order {\n    public Object payload;\n    |\n}' }),
    );
    await client.open(file('Order'), client.textOf(file('Order')).replace('|', '/**/'));
    await client.settled();
    for (const character of 'public int sum(int a) { return a; }') {
      const answer = client.answer(file('Order'));
      await client.replace(file('Order'), '/**/', `${character}/**/`);
      assert.deepEqual(
        (await answer).map(({ code }) => code),
        ['object-field'],
        client.textOf(file('Order')),
      );
    }
  });

  it('follows files that are created, changed, renamed and deleted on disk', async () => {
    const { client, root, file } = await openFolder(shop({ Job: job() }));
    writeFiles(root, shop({ Order: cleanOrder }));
    await client.changedOnDisk('created', file('Order'));
    assert.deepEqual(await client.rules(file('Order')), []);
    writeFiles(root, shop({ Order: brokenOrder }));
    await client.changedOnDisk('changed', file('Order'));
    assert.deepEqual(await client.rules(file('Order')), ['object-field']);

    renameSync(file('Order'), file('Moved'));
    await client.changedOnDisk('deleted', file('Order'));
    await client.changedOnDisk('created', file('Moved'));
    assert.deepEqual(await client.rules(file('Order')), []);
    assert.deepEqual(await client.rules(file('Moved')), ['object-field']);

    rmSync(file('Job'));
    await client.changedOnDisk('deleted', file('Job'));
    assert.deepEqual(await client.rules(file('Moved')), []);
    await client.open(file('Moved'));
    assert.deepEqual(
      (await client.diagnostics(file('Moved'))).map(({ severity }) => severity),
      [4],
    );
  });

  it('follows a folder that is renamed, of whose files a watcher says nothing', async () => {
    const { client, root, file } = await openFolder(broken);
    const [before, after] = ['shop', 'store'].map((name) => join(root, 'src/main/java', name));
    renameSync(before, after);
    await client.changedOnDisk('deleted', before);
    await client.changedOnDisk('created', after);
    assert.deepEqual(await client.rules(file('Order')), []);
    assert.deepEqual(await client.rules(join(after, 'Order.java')), ['object-field']);

    rmSync(after, { recursive: true });
    await client.changedOnDisk('deleted', after);
    assert.deepEqual(await client.rules(join(after, 'Order.java')), []);
    writeFiles(root, broken);
    await client.changedOnDisk('created', before);
    assert.deepEqual(await client.rules(file('Order')), ['object-field']);
  });

  it('takes the release from the build, also when that changes', async () => {
    const { client, root, file } = await openFolder(
      shop({ Job: job(), Order: 'public class Order { public List<String> items; }' }),
    );
    assert.deepEqual(await client.rules(file('Order')), ['kryo-field']);
    writeFiles(root, { 'pom.xml': flinkPom('2.2.0') });
    await client.changedOnDisk('changed', join(root, 'pom.xml'));
    assert.deepEqual(await client.rules(file('Order')), []);
  });

  it("does not read the project again for a build's output", async () => {
    const { client, root } = await openFolder(broken);
    const readings = () => client.logged().filter((message) => message.startsWith('Reading')).length;
    const copy = 'target/classes/META-INF/maven/com.example/job/pom.xml';
    writeFiles(root, { [copy]: flinkPom('1.20.1') });
    await client.changedOnDisk('created', join(root, 'target'), join(root, copy));
    await client.settled();
    assert.equal(readings(), 1);
    await client.changedOnDisk('created', join(root, '.mvn/maven.config'));
    await client.settled();
    assert.equal(readings(), 2);
  });

  it('marks a mistake in kryoscope.json, and keeps the last good settings', async () => {
    const { client, root, file } = await openFolder({
      ...broken,
      'kryoscope.json': '{"rules": {"object-field": "error"}}',
    });
    const path = join(root, 'kryoscope.json');
    const rewrite = (text: string) => (
      writeFiles(root, { 'kryoscope.json': text }),
      client.changedOnDisk('changed', path)
    );

    await rewrite('{\n  "rules": {"object-feild": "off"}\n}');
    const [mistake] = await client.diagnostics(path);
    assert.match(mistake.message as string, /object-field/);
    assert.equal(mistake.range.start.line, 1);
    assert.equal((await client.diagnostics(file('Order')))[0].severity, 1);

    await rewrite('{"rules": {"object-field": "off"}}');
    assert.deepEqual(await client.diagnostics(path), []);
    assert.deepEqual(await client.rules(file('Order')), []);
  });

  it('reloads the baseline, and keeps the last good one', async () => {
    const { client, root, file } = await openFolder(broken);
    const path = join(root, 'kryoscope-baseline.json');
    kryoscope(root, 'check', '--write-baseline');
    await client.changedOnDisk('created', path);
    assert.deepEqual(await client.rules(file('Order')), []);

    writeFiles(root, { 'kryoscope-baseline.json': '<<<<<<< HEAD' });
    await client.changedOnDisk('changed', path);
    assert.ok((await client.diagnostics(path)).length > 0);
    assert.deepEqual(await client.rules(file('Order')), []);

    rmSync(path);
    await client.changedOnDisk('deleted', path);
    assert.deepEqual(await client.diagnostics(path), []);
    assert.deepEqual(await client.rules(file('Order')), ['object-field']);
  });

  it('keeps the projects of a multi-root workspace apart', async () => {
    const classes = { Job: job(), Order: 'public class Order { public List<String> items; }' };
    const old = await openFolder(shop(classes, '1.20.1'));
    const { client, file } = await openFolder(shop(classes, '2.2.0'));
    assert.deepEqual(await client.rules(old.file('Order')), ['kryo-field']);
    assert.deepEqual(await client.rules(file('Order')), []);
    await client.changeFolders([], [old.root]);
    assert.deepEqual(await client.rules(old.file('Order')), []);
  });

  it('analyses the build around a folder, and reports on that folder', async () => {
    const files = {
      ...broken,
      'src/main/java/other/Use.java':
        'package other; class Use { org.apache.flink.streaming.api.datastream.DataStream<Use> all; int n; }',
    };
    const { client, root, file } = await openFolder(files, 'src/main/java/shop');
    assert.deepEqual(await client.rules(file('Order')), ['object-field']);
    assert.deepEqual(await client.rules(join(root, 'src/main/java/other/Use.java')), []);
    assert.ok(JSON.stringify(client.received).includes(`"baseUri":"${uriOf(root)}"`));
  });

  it('reports on a test only while it is open, and on nothing closed if so set', async () => {
    const test =
      'class JobTest { void run(DataStream<Probe> probes) {} public static class Probe { public Object value; } }';
    const { client, root, file } = await openFolder({ ...broken, 'src/test/java/shop/JobTest.java': javaSource(test) });
    const path = join(root, 'src/test/java/shop/JobTest.java');
    assert.deepEqual(await client.rules(path), []);
    await client.open(path);
    await client.configure({ scope: 'openFiles' });
    assert.deepEqual(await client.rules(path), ['object-field']);
    assert.deepEqual(await client.rules(file('Order')), []);
    await client.close(path);
    assert.deepEqual(await client.rules(path), []);
  });

  it('checks an untitled buffer by itself, on the release of the folder', async () => {
    const { client, file } = await openFolder(shop({ Job: job(), Order: cleanOrder }));
    await client.open('untitled:Untitled-1', javaSource('public class Order { public List<String> items; }'));
    assert.deepEqual(await client.rules('untitled:Untitled-1'), ['kryo-field']);
    assert.deepEqual(await client.rules(file('Order')), []);
    await client.close('untitled:Untitled-1');
    assert.deepEqual(await client.rules('untitled:Untitled-1'), []);
  });

  it('knows a file by any spelling of its URI', async () => {
    const { client, root } = await openFolder({ 'a b+é/Order.java': brokenOrder });
    const path = join(root, 'a b+é/Order.java');
    await client.notify('textDocument/didOpen', {
      textDocument: { uri: `file://${root}/a%20b+%c3%a9/Order.java`, languageId: 'java', version: 1, text: cleanOrder },
    });
    assert.deepEqual(await client.rules(path), []);
    await client.close(path);
    assert.deepEqual(await client.rules(path), ['object-field']);
  });

  it('survives any content, and tells of a skipped file once', async () => {
    const { client, root, file } = await openFolder({ ...broken, [sourcePath('Binary')]: new Uint8Array([0, 1, 2]) });
    const deep = `class Deep { DataStream<Order> s = ${'('.repeat(5000)}; }`;
    for (const text of ['\0\uFFFF"""', '}}} class {', deep, 'class A extends A { A.A a; }']) {
      await client.open(file('Odd'), javaSource(text));
      await client.hover(file('Odd'), text.slice(-3));
      await client.actions(file('Odd'), text.slice(-3));
    }
    await client.changedOnDisk('changed', join(root, 'pom.xml'));
    assert.deepEqual(await client.rules(file('Order')), ['object-field']);
    assert.equal(client.logged('window/showMessage').filter((message) => message.includes('Binary.java')).length, 1);
  });

  it('shows progress while it reads a large workspace', async () => {
    const classes = Array.from({ length: 400 }, (_, n) => [`Part${n}`, `class Part${n} {}`]);
    const { client } = await openFolder(shop(Object.fromEntries(classes)));
    await client.settled();
    const kinds = client.received.filter(({ method }) => method === '$/progress').map(({ params }) => params.kind);
    assert.deepEqual([kinds.at(0), kinds.at(-1)], ['begin', 'end']);
  });
});

describe('language server: a client with no capabilities', () => {
  let client: LspClient;
  before(async () => (client = await LspClient.start()));
  after(() => client.stop());

  it('gets diagnostics, a plain hover and whole edits for a file in no folder', async () => {
    const order = join(
      temporaryProject(shop({ Job: job(), Order: 'public class Order { private String id; }' })),
      sourcePath('Order'),
    );
    await client.open(order);
    assert.deepEqual(await client.rules(order), ['missing-accessor']);
    assert.match(
      await client.hover(order, 'Order {'),
      /^Order goes to Kryo: KryoSerializer · Flink 1.20.1, from pom.xml\n\nGenericType<shop.Order>\n/,
    );

    const actions = await client.actions(order, 'id;');
    assert.ok(actions.every(({ edit, disabled }) => edit?.changes && !disabled));
    await client.apply(actions[0]);
    assert.deepEqual(await client.rules(order), []);
    assert.deepEqual(
      [...new Set(client.received.map(({ method }) => method))],
      ['window/logMessage', 'kryoscope/analysed'],
    );
  });

  it('has the files and the configuration that a saved file needs read anew', async () => {
    const root = temporaryProject(shop({ Job: job(), Order: 'public class Order { public Item item; }' }));
    const [order, item] = ['Order', 'Item'].map((name) => join(root, sourcePath(name)));
    const save = () => client.notify('textDocument/didSave', { textDocument: { uri: uriOf(order) } });
    await client.open(order);
    assert.match(await client.hover(order, 'Order {'), /^Order is unknown/);

    writeFiles(root, { [relative(root, item)]: javaSource('public class Item { public List<String> tags; }') });
    await save();
    assert.match(await client.hover(order, 'Order {'), /^Order goes partly to Kryo/);
    writeFiles(root, { 'kryoscope.json': '{"flinkVersion": "2.2"}' });
    await save();
    assert.match(await client.hover(order, 'Order {'), /^Order is native/);
  });
});
