package events;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** Writes an event and reads it back, as Flink does between two tasks. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class RoundTrip {
    private static final int EVENTS = 256;

    @Param({"numbers", "text", "nested"})
    public String shape;

    @Param({"Tuple", "POJO", "Record", "Avro", "Kryo"})
    public String form;

    private final DataOutputSerializer output = new DataOutputSerializer(4096);
    private final DataInputDeserializer input = new DataInputDeserializer();
    private TypeSerializer<Object> serializer;
    private Object[] events;
    private int next;

    @Setup
    @SuppressWarnings("unchecked")
    public void prepare() {
        Shape source = Shape.named(shape);
        Random random = new Random(1);
        Function<Shape.Forms, Object> inForm = switch (form) {
            case "Tuple" -> Shape.Forms::tuple;
            case "Record" -> Shape.Forms::record;
            case "Avro" -> Shape.Forms::avro;
            default -> Shape.Forms::pojo;
        };
        events = Stream.generate(() -> source.next(random)).limit(EVENTS).map(inForm).toArray();
        TypeInformation<?> type = switch (form) {
            case "Tuple" -> source.tupleType();
            case "Kryo" -> new GenericTypeInfo<>(events[0].getClass());
            default -> TypeInformation.of(events[0].getClass());
        };
        // Flink then throws if any field of the other forms would go to Kryo.
        SerializerConfigImpl config = new SerializerConfigImpl();
        config.setGenericTypes(form.equals("Kryo"));
        serializer = (TypeSerializer<Object>) type.createSerializer(config);
    }

    @Benchmark
    public Object writeAndRead() throws IOException {
        write(events[next++ & (EVENTS - 1)]);
        input.setBuffer(output.getSharedBuffer(), 0, output.length());
        return serializer.deserialize(input);
    }

    private void write(Object event) throws IOException {
        output.clear();
        serializer.serialize(event, output);
    }

    /** Also checks that what is read back is written as the same bytes. */
    private double meanBytes() throws IOException {
        double total = 0;
        for (int i = 0; i < EVENTS; i++) {
            Object copy = writeAndRead();
            byte[] bytes = output.getCopyOfBuffer();
            write(copy);
            if (!Arrays.equals(bytes, output.getCopyOfBuffer())) {
                throw new AssertionError(form + " changed an event of " + shape);
            }
            total += bytes.length;
        }
        return total / EVENTS;
    }

    /** Takes JMH's options. Prints for each case: shape, form, serializer, bytes, and each iteration's nanoseconds. */
    public static void main(String[] args) throws Exception {
        for (RunResult result : new Runner(new CommandLineOptions(args)).run()) {
            RoundTrip trip = new RoundTrip();
            trip.shape = result.getParams().getParam("shape");
            trip.form = result.getParams().getParam("form");
            trip.prepare();
            String serializer = trip.serializer.getClass().getSimpleName();
            System.out.print(String.join("\t", trip.shape, trip.form, serializer, String.valueOf(trip.meanBytes())));
            result.getAggregatedResult()
                    .getIterationResults()
                    .forEach(iteration -> System.out.print("\t" + iteration.getPrimaryResult().getScore()));
            System.out.println();
        }
    }
}
