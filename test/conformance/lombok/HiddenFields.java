package fixtures;

import lombok.Data;
import lombok.EqualsAndHashCode;
import lombok.Getter;
import lombok.Locked;
import lombok.Synchronized;
import lombok.experimental.Tolerate;

public class HiddenFields {
    @Data
    public static class Lazy {
        @Getter(lazy = true) private final long total = System.identityHashCode(null);
    }

    public static class Synchronizes {
        private final Object guard = new Object();

        @Synchronized static void shared() {}
        @Synchronized("guard") void guarded() {}
    }

    public static class Locks {
        @Locked void touch() {}
    }

    public static class ReadsAndWrites {
        @Locked.Read void read() {}
        @Locked.Write void write() {}
    }

    @EqualsAndHashCode(cacheStrategy = EqualsAndHashCode.CacheStrategy.LAZY)
    public static final class CachesHash {
        int id;
    }

    @EqualsAndHashCode
    public static class HashesMethods {
        int id;
        int size;
        String name;
        boolean open;

        @Tolerate public long GETOPEN() { return 0; }
        @EqualsAndHashCode.Include(replaces = "size") int weight() { return 1; }
        @EqualsAndHashCode.Include String name() { return ""; }
    }
}
