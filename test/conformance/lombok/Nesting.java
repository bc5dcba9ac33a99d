package fixtures;

import lombok.AllArgsConstructor;
import lombok.Builder;
import lombok.Data;
import lombok.Getter;
import lombok.With;
import lombok.experimental.Accessors;
import lombok.experimental.StandardException;
import lombok.experimental.UtilityClass;

@Accessors(chain = true, prefix = "m")
public class Nesting {
    @Data
    public static class Inherits {
        private int mCount;
        private int max;
    }

    @Data
    @Accessors(prefix = {})
    public static class Merges {
        private int max;
        @Accessors(chain = false, fluent = true) private String name;
    }

    @Data
    public class Inner {
        private final String mName;
    }

    @UtilityClass
    public class Constants {
        private int mLimit = 3;

        public int limit() { return mLimit; }

        @Data
        public class Entry {
            private String mKey;
        }
    }

    @Getter
    @AllArgsConstructor
    public enum Level {
        LOW(1);

        private final int mRank;
    }

    @Builder(toBuilder = true)
    @With
    @Accessors(prefix = {})
    public record Point(int x, int y) {}

    @StandardException
    public static class Rejected extends RuntimeException {
        Rejected(String reason) { super(reason); }
    }
}
