package events;

import events.avro.AvroPageView;
import java.util.Random;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple4;

public class PageViews implements Shape {
    public static class PageView {
        public String user;
        public String url;
        public String agent;
        public long time;
    }

    public record PageViewRecord(String user, String url, String agent, long time) {}

    @Override
    public Forms next(Random random) {
        PageView it = new PageView();
        it.user = Shape.letters(random, 8, 16);
        it.url = Shape.letters(random, 30, 90);
        it.agent = Shape.letters(random, 80, 120);
        it.time = Shape.time(random);
        return new Forms(
                Tuple4.of(it.user, it.url, it.agent, it.time),
                it,
                new PageViewRecord(it.user, it.url, it.agent, it.time),
                new AvroPageView(it.user, it.url, it.agent, it.time));
    }

    @Override
    public TypeInformation<?> tupleType() {
        return Types.TUPLE(Types.STRING, Types.STRING, Types.STRING, Types.LONG);
    }
}
