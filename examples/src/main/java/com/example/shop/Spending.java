package com.example.shop;

/** Held in state. Change the type of a field, or rename it, to see what that does to a savepoint. */
public class Spending {
    public long totalCents;
    public int payments;
}
