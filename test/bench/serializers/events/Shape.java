package events;

import java.util.Random;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** One kind of event, which can be held in each of the forms that are compared. */
interface Shape {
    /** The same values four times over. */
    record Forms(Object tuple, Object pojo, Object record, Object avro) {}

    Forms next(Random random);

    TypeInformation<?> tupleType();

    static Shape named(String name) {
        return switch (name) {
            case "numbers" -> new Readings();
            case "text" -> new PageViews();
            case "nested" -> new Orders();
            default -> throw new IllegalArgumentException(name);
        };
    }

    static long time(Random random) {
        return 1_700_000_000_000L + random.nextInt(86_400_000);
    }

    static String letters(Random random, int least, int most) {
        return random.ints(random.nextInt(least, most + 1), 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
