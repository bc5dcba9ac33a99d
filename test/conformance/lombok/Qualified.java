package fixtures;

@lombok.Data
public class Qualified {
    @javax.annotation.Nonnull private String required;
    @Qualified.NonNull private String optional;
    @lombok.Setter(lombok.AccessLevel.NONE) private int first, second[];

    /** Named like Lombok's, and none of its business. */
    @interface NonNull {}
}
