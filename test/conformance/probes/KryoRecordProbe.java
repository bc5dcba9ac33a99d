import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.core.memory.DataOutputSerializer;

/** Prints the class of each sample of RecordsOn120 that Flink cannot write. */
public class KryoRecordProbe {
    @SuppressWarnings("unchecked")
    public static void main(String[] args) {
        var point = new RecordsOn120.Point(1, 2);
        var shape = new RecordsOn120.Shape(1);
        shape.centre = point;
        var lazy = new RecordsOn120.Lazy(1);
        lazy.centre = point;
        var path = new RecordsOn120.Path(new ArrayList<>(List.of(point)), new ArrayList<>());

        for (Object sample : List.of(point, new RecordsOn120.Hidden(1), path, shape, lazy, new RecordsOn120.Empty())) {
            var type = (TypeInformation<Object>) TypeInformation.of(sample.getClass());
            try {
                type.createSerializer(new ExecutionConfig()).serialize(sample, new DataOutputSerializer(64));
            } catch (Exception thrown) {
                System.out.println(sample.getClass().getName());
            }
        }
    }
}
