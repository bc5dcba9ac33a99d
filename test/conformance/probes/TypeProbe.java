import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Method;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/** For each class name on standard input, prints the name, its serializer and its type information, or "fails". */
public class TypeProbe {
    public static void main(String[] args) throws Exception {
        BufferedReader names = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder answers = new StringBuilder();
        for (String name; (name = names.readLine()) != null; ) {
            answers.append(name).append('\t').append(answer(name)).append('\n');
        }
        System.out.print(answers);
    }

    private static String answer(String name) {
        try {
            TypeInformation<?> type = TypeInformation.of(Class.forName(name, false, TypeProbe.class.getClassLoader()));
            return serializerName(type) + "\t" + type;
        } catch (ClassNotFoundException | LinkageError | TypeNotPresentException e) {
            return "unloadable";
        } catch (RuntimeException | StackOverflowError e) {
            return "fails";
        }
    }

    private static String serializerName(TypeInformation<?> type) {
        try {
            return serializerOf(type).getClass().getSimpleName();
        } catch (ReflectiveOperationException e) {
            return "none";
        }
    }

    /** Flink 2 takes a SerializerConfig where Flink 1 takes an ExecutionConfig. */
    static TypeSerializer<?> serializerOf(TypeInformation<?> type) throws ReflectiveOperationException {
        Object config = new ExecutionConfig();
        Method create;
        try {
            create = TypeInformation.class.getMethod("createSerializer", ExecutionConfig.class);
        } catch (NoSuchMethodException e) {
            Method getter = ExecutionConfig.class.getMethod("getSerializerConfig");
            config = getter.invoke(config);
            create = TypeInformation.class.getMethod("createSerializer", getter.getReturnType());
        }
        return (TypeSerializer<?>) create.invoke(type, config);
    }
}
