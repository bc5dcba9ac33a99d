package com.example.shop;

/** Immutable, and so no POJO. Try the quick fix "Convert to record": it rewrites the callers too. */
public class Payment {
    private final String customerId;
    private final long amountCents;

    public Payment(String customerId, long amountCents) {
        this.customerId = customerId;
        this.amountCents = amountCents;
    }

    public String getCustomerId() {
        return customerId;
    }

    public long getAmountCents() {
        return amountCents;
    }
}
