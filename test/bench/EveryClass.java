import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** Prints the name and the type information, or "fails", of each class in a folder of class files. */
public class EveryClass {
    public static void main(String[] args) throws Exception {
        Path root = Path.of(args[0]);
        StringBuilder answers = new StringBuilder();
        try (Stream<Path> files = Files.walk(root)) {
            files.map(file -> root.relativize(file).toString())
                    .filter(file -> file.endsWith(".class"))
                    .map(file -> file.replaceAll("\\.class$", "").replace(File.separatorChar, '.'))
                    .forEach(name -> answers.append(name).append('\t').append(answer(name)).append('\n'));
        }
        System.out.print(answers);
    }

    private static String answer(String name) {
        try {
            return TypeInformation.of(Class.forName(name, false, EveryClass.class.getClassLoader())).toString();
        } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
            return "fails";
        }
    }
}
