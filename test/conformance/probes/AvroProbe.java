import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.apache.avro.Schema;
import org.apache.avro.compiler.specific.SpecificCompiler;
import org.apache.avro.generic.GenericData;

/**
 * Arguments: the output folder, the string type, whether decimals are converted, then schema files. It generates their
 * classes, and prints for each line "name TAB schema" of standard input whether Avro reads that schema as its own.
 */
public class AvroProbe {
    public static void main(String[] args) throws Exception {
        Schema.Parser parser = new Schema.Parser();
        for (int i = 3; i < args.length; i++) {
            SpecificCompiler compiler = new SpecificCompiler(parser.parse(new File(args[i])));
            compiler.setStringType(GenericData.StringType.valueOf(args[1]));
            compiler.setEnableDecimalLogicalType(Boolean.parseBoolean(args[2]));
            compiler.setOutputCharacterEncoding("UTF-8");
            compiler.compileToDestination(null, new File(args[0]));
        }
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = lines.readLine()) != null; ) {
            String[] parts = line.split("\t");
            Schema ours = new Schema.Parser().parse(parts[1]);
            System.out.println(parts[0] + "\t" + ours.toString().equals(parser.getTypes().get(ours.getFullName()).toString()));
        }
    }
}
