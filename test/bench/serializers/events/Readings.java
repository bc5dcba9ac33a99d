package events;

import events.avro.AvroReading;
import java.util.Random;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple4;

public class Readings implements Shape {
    public static class Reading {
        public int sensor;
        public long sequence;
        public long time;
        public double value;
    }

    public record ReadingRecord(int sensor, long sequence, long time, double value) {}

    @Override
    public Forms next(Random random) {
        Reading it = new Reading();
        it.sensor = random.nextInt(10_000);
        it.sequence = random.nextInt(100_000_000);
        it.time = Shape.time(random);
        it.value = random.nextDouble();
        return new Forms(
                Tuple4.of(it.sensor, it.sequence, it.time, it.value),
                it,
                new ReadingRecord(it.sensor, it.sequence, it.time, it.value),
                new AvroReading(it.sensor, it.sequence, it.time, it.value));
    }

    @Override
    public TypeInformation<?> tupleType() {
        return Types.TUPLE(Types.INT, Types.LONG, Types.LONG, Types.DOUBLE);
    }
}
