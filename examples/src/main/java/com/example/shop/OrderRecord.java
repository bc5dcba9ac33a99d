package com.example.shop;

import java.util.List;

/** {@link OrderEvent} as a record, which Flink treats as a POJO since 1.19. */
public record OrderRecord(String orderId, String customerId, long amountCents, String coupon, List<String> items) {}
