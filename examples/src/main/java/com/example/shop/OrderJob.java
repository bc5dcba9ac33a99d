package com.example.shop;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Run it with {@code mvn -q compile exec:exec}. In the terminal, Flink's lines about Kryo link to the classes. */
public class OrderJob {
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);

        DataStream<OrderEvent> orders = env.fromData(
                new OrderEvent("o-1", "c-1", 1250, "WELCOME", items("tea", "kettle")),
                new OrderEvent("o-2", "c-1", 480, null, items("cup")));

        orders.map(Shipment::of).print();

        orders.map(order -> new Payment(order.getCustomerId(), order.getAmountCents()))
                .keyBy(Payment::getCustomerId)
                .process(new SumSpending())
                .uid("sum-spending")
                .print();

        // The same event without Kryo, as a POJO and as a record.
        env.fromData(new RepairedOrderEvent("o-3", "c-2", 900, "SPRING", items("teapot")))
                .map(order -> new OrderRecord(
                        order.getOrderId(),
                        order.getCustomerId(),
                        order.getAmountCents(),
                        order.getCoupon(),
                        order.getItems()))
                .print();

        env.execute("Orders");
    }

    private static List<String> items(String... names) {
        return new ArrayList<>(List.of(names));
    }
}
