package events;

import events.avro.AvroCustomer;
import events.avro.AvroLine;
import events.avro.AvroOrder;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;

public class Orders implements Shape {
    public static class Customer {
        public String name;
        public String country;
    }

    public static class Line {
        public String product;
        public int quantity;
        public double price;
    }

    /** The lines are an array, because Flink 1 would hand a list to Kryo. */
    public static class Order {
        public long id;
        public Customer customer;
        public Line[] lines;
    }

    public record CustomerRecord(String name, String country) {}

    public record LineRecord(String product, int quantity, double price) {}

    public record OrderRecord(long id, CustomerRecord customer, LineRecord[] lines) {}

    @Override
    public Forms next(Random random) {
        Customer buyer = new Customer();
        buyer.name = Shape.letters(random, 8, 20);
        buyer.country = Shape.letters(random, 2, 2);
        List<Line> lines = Stream.generate(() -> line(random)).limit(5).toList();
        Order order = new Order();
        order.id = random.nextInt(100_000_000);
        order.customer = buyer;
        order.lines = lines.toArray(Line[]::new);
        return new Forms(
                Tuple3.of(
                        order.id,
                        Tuple2.of(buyer.name, buyer.country),
                        lines.stream().map(it -> Tuple3.of(it.product, it.quantity, it.price)).toArray(Tuple3[]::new)),
                order,
                new OrderRecord(
                        order.id,
                        new CustomerRecord(buyer.name, buyer.country),
                        lines.stream()
                                .map(it -> new LineRecord(it.product, it.quantity, it.price))
                                .toArray(LineRecord[]::new)),
                new AvroOrder(
                        order.id,
                        new AvroCustomer(buyer.name, buyer.country),
                        lines.stream().map(it -> new AvroLine(it.product, it.quantity, it.price)).toList()));
    }

    private static Line line(Random random) {
        Line line = new Line();
        line.product = Shape.letters(random, 8, 12);
        line.quantity = random.nextInt(1, 10);
        line.price = random.nextInt(10_000) / 100.0;
        return line;
    }

    @Override
    public TypeInformation<?> tupleType() {
        return Types.TUPLE(
                Types.LONG,
                Types.TUPLE(Types.STRING, Types.STRING),
                Types.OBJECT_ARRAY(Types.TUPLE(Types.STRING, Types.INT, Types.DOUBLE)));
    }
}
