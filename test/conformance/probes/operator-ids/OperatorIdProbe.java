import java.util.*;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.*;

/** For each class on standard input, the id of its operator named "count" under a default parallelism of 1 and of 2. */
public final class OperatorIdProbe {
    public static void main(String[] args) throws Exception {
        for (String name : new String(System.in.readAllBytes()).split("\\s+")) {
            System.out.println(name + "\t" + idOf(name, "1") + " " + idOf(name, "2"));
        }
    }

    private static String idOf(String name, String parallelism) throws Exception {
        var env = new StreamExecutionEnvironment(Configuration.fromMap(Map.of("parallelism.default", parallelism)));
        Class.forName(name).getMethod("build", StreamExecutionEnvironment.class).invoke(null, env);
        StreamGraph graph = env.getStreamGraph();
        StreamNode node = graph.getStreamNodes().stream().filter(it -> it.getOperatorName().equals("count")).findAny().get();
        return HexFormat.of().formatHex(new StreamGraphHasherV2().traverseStreamGraphAndGenerateHashes(graph).get(node.getId()));
    }
}
