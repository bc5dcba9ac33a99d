package fixtures;

import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.Builder;
import lombok.Singular;
import lombok.Value;
import lombok.experimental.Accessors;

public class Builders {
    @Value
    @Builder
    public static class Cart {
        @Singular List<String> items;
        @Singular Set<? extends Number> quantities;
        @Singular Map<String, Long> boxes;
        @Singular("child") List<Cart> children;
        @Singular List<String> addresses;
        @Singular List<String> statuses;
        @Singular List<String> responses;
    }

    public static class OnConstructor<T> {
        @Builder(builderClassName = "StepBuilder", buildMethodName = "done")
        OnConstructor(T first, int second) {}
    }

    public static class OnMethod {
        @Builder
        static <N extends Number> List<N> pair(N left, N right) { return List.of(left, right); }

        @Builder(builderMethodName = "runner")
        void run(String command) {}
    }

    @Builder
    @Accessors(makeFinal = true)
    public static class Sealed {
        private int size;
        @Singular private List<String> names;
    }

    @Builder
    public static class HandWritten {
        private String name;
        private int size;

        public static class HandWrittenBuilder {
            public HandWrittenBuilder name(char initial) { return this; }
        }
    }
}
