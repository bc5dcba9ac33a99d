package com.example.shop;

import java.util.List;

/** Looks harmless, but Flink serializes it with Kryo. Hover over its name to see why. */
public class OrderEvent {
    private final String orderId;
    private String customerId;
    private long amountCents;
    private Object coupon;
    private List items;

    public OrderEvent(String orderId, String customerId, long amountCents, Object coupon, List items) {
        this.orderId = orderId;
        this.customerId = customerId;
        this.amountCents = amountCents;
        this.coupon = coupon;
        this.items = items;
    }

    public String getOrderId() {
        return orderId;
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

    public Object getCoupon() {
        return coupon;
    }

    public void setCoupon(Object coupon) {
        this.coupon = coupon;
    }

    public List getItems() {
        return items;
    }

    public void setItems(List items) {
        this.items = items;
    }
}
