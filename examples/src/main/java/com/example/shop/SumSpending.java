package com.example.shop;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** Keeps a running total for each customer. */
public class SumSpending extends KeyedProcessFunction<String, Payment, String> {
    private transient ValueState<Spending> state;

    @Override
    public void open(OpenContext context) {
        state = getRuntimeContext().getState(new ValueStateDescriptor<>("spending", Spending.class));
    }

    @Override
    public void processElement(Payment payment, Context context, Collector<String> out) throws Exception {
        Spending spending = state.value() == null ? new Spending() : state.value();
        spending.totalCents += payment.getAmountCents();
        spending.payments++;
        state.update(spending);
        out.collect(payment.getCustomerId() + " has spent " + spending.totalCents + " cents");
    }
}
