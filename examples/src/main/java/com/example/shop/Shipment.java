package com.example.shop;

/** Flink cannot reach its fields. A quick fix adds the getters and setters. */
public class Shipment {
    private String orderId;
    private int parcels;

    public static Shipment of(OrderEvent order) {
        Shipment shipment = new Shipment();
        shipment.orderId = order.getOrderId();
        shipment.parcels = order.getItems().size();
        return shipment;
    }

    @Override
    public String toString() {
        return orderId + " ships in " + parcels + " parcel(s)";
    }
}
