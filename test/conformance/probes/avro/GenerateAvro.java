import java.io.File;
import org.apache.avro.compiler.specific.SpecificCompiler;

/** Writes the classes of every schema in the first folder to the second. */
public final class GenerateAvro {
    public static void main(String[] args) throws Exception {
        SpecificCompiler.compileSchema(new File(args[0]).listFiles(), new File(args[1]));
    }
}
