package com.example.shop;

import java.util.List;

/** {@link OrderEvent} as a Flink POJO. Change the release to 1.20, and {@code items} goes to Kryo. */
public class RepairedOrderEvent {
    private String orderId;
    private String customerId;
    private long amountCents;
    private String coupon;
    private List<String> items;

    public RepairedOrderEvent() {}

    public RepairedOrderEvent(
            String orderId, String customerId, long amountCents, String coupon, List<String> items) {
        this.orderId = orderId;
        this.customerId = customerId;
        this.amountCents = amountCents;
        this.coupon = coupon;
        this.items = items;
    }

    public String getOrderId() {
        return orderId;
    }

    public void setOrderId(String orderId) {
        this.orderId = orderId;
    }

    public String getCustomerId() {
        return customerId;
    }

    public void setCustomerId(String customerId) {
        this.customerId = customerId;
    }

    public long getAmountCents() {
        return amountCents;
    }

    public void setAmountCents(long amountCents) {
        this.amountCents = amountCents;
    }

    public String getCoupon() {
        return coupon;
    }

    public void setCoupon(String coupon) {
        this.coupon = coupon;
    }

    public List<String> getItems() {
        return items;
    }

    public void setItems(List<String> items) {
        this.items = items;
    }
}
