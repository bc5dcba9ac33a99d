import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.nio.file.*;
import java.util.*;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.api.common.state.*;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.operators.KeyedProcessOperator;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;

/**
 * `write FOLDER` or `restore FOLDER...`, with class names on standard input. Each class has a function `Keep`, which
 * runs in Flink's own operator on both state backends. Its state `kept` is filled with samples and saved, or
 * restored and compared with what was written. The heap's savepoint is in native format, where values follow each other
 * unframed, so that a reader that stops short is found out; that of RocksDB is canonical.
 */
@SuppressWarnings({"unchecked", "rawtypes"})
public final class RestoreProbe implements AutoCloseable {
    private final KeyedProcessFunction function;
    private final Type keyType;
    private final Field kept;
    private final SavepointFormatType format;
    private final KeyedOneInputStreamOperatorTestHarness harness;

    public static void main(String[] args) throws Exception {
        for (String name : new String(System.in.readAllBytes()).split("\\s+")) {
            for (int folder = 1; folder < args.length; folder++) {
                for (String backend : List.of("hashmap", "rocksdb")) {
                    Path file = Path.of(args[folder], name + "-" + backend);
                    String answer;
                    try (RestoreProbe probe = new RestoreProbe(name, backend)) {
                        answer = args[0].equals("write") ? probe.write(file) : probe.restore(file);
                    } catch (Throwable failure) {
                        answer = "breaks\t" + ExceptionUtils.getRootCauseMessage(failure).replaceAll("\\s+", " ");
                    }
                    System.out.println(name + " " + (folder - 1) + " " + backend + "\t" + answer);
                }
            }
        }
        System.exit(0);
    }

    private RestoreProbe(String name, String backend) throws Exception {
        Class<?> keep = Class.forName(name + "$Keep");
        function = (KeyedProcessFunction) keep.getConstructor().newInstance();
        keyType = Samples.argument(keep.getGenericSuperclass(), 0);
        kept = keep.getDeclaredField("kept");
        format = backend.equals("hashmap") ? SavepointFormatType.NATIVE : SavepointFormatType.CANONICAL;
        TypeInformation keyInformation = TypeExtractor.createTypeInfo(keyType);
        harness = new KeyedOneInputStreamOperatorTestHarness(new KeyedProcessOperator(function), key -> key, keyInformation, 128, 1, 0);
        Configuration configuration = Configuration.fromMap(Map.of("state.backend.type", backend));
        harness.setStateBackend(StateBackendLoader.loadStateBackendFromConfig(configuration, keep.getClassLoader(), null));
    }

    private String write(Path file) throws Exception {
        harness.open();
        for (int variant = 0; variant < Samples.VARIANTS; variant++) {
            Object state = stateAt(variant);
            Object first = Samples.make(Samples.argument(kept.getGenericType(), 0), "", variant);
            if (state instanceof ValueState value) value.update(first);
            else if (state instanceof AppendingState appending) appending.add(first);
            else ((MapState) state).put(first, Samples.make(Samples.argument(kept.getGenericType(), 1), "", variant));
        }
        Files.write(file, SerializationUtils.serialize(new Object[] {savepoint(), contents()}));
        return "written";
    }

    private String restore(Path file) throws Exception {
        Object[] saved = SerializationUtils.deserialize(Files.readAllBytes(file));
        harness.initializeState((OperatorSubtaskState) saved[0]);
        harness.open();
        String outcome = Samples.outcome((Map<String, String>) saved[1], contents());
        savepoint();
        return outcome;
    }

    private OperatorSubtaskState savepoint() throws Exception {
        return harness.snapshotWithLocalState(1, 1, SavepointType.savepoint(format)).getJobManagerOwnedState();
    }

    private Object stateAt(int variant) throws Exception {
        harness.getOperator().setCurrentKey(Samples.make(keyType, "key", variant * 2));
        return FieldUtils.readField(kept, function, true);
    }

    private TreeMap<String, String> contents() throws Exception {
        TreeMap<String, String> lines = new TreeMap<>();
        Type first = Samples.argument(kept.getGenericType(), 0);
        for (int variant = 0; variant < Samples.VARIANTS; variant++) {
            Object state = stateAt(variant);
            if (state instanceof MapState<?, ?> map) {
                for (Map.Entry<?, ?> entry : map.entries()) {
                    Samples.spell(entry.getKey(), first, variant + "[key]", lines);
                    Samples.spell(entry.getValue(), Samples.argument(kept.getGenericType(), 1), variant + "[]", lines);
                }
            } else if (state instanceof ListState<?> list) {
                int index = 0;
                for (Object element : list.get()) Samples.spell(element, first, variant + "[" + index++ + "]", lines);
            } else {
                Object value = state instanceof ValueState<?> single ? single.value() : ((AppendingState) state).get();
                if (value != null) Samples.spell(value, first, variant + "", lines);
            }
        }
        return lines;
    }

    @Override
    public void close() throws Exception {
        harness.close();
    }
}
