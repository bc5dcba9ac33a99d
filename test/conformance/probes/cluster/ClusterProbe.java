import evo.Rig;
import java.nio.file.*;
import java.util.*;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobgraph.*;
import org.apache.flink.runtime.minicluster.*;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * `FROM TO [CLASS]`, two folders or `-`, with class names on standard input. Runs each class's `build` on a MiniCluster, on both
 * state backends: from its savepoint in FROM, and either until a savepoint is taken into TO or to the end. CLASS is
 * restored with `allowNonRestoredState`.
 */
public final class ClusterProbe {
    public static void main(String[] args) throws Exception {
        String loopback = "127.0.0.1";
        Configuration addresses = Configuration.fromMap(Map.of("rest.address", loopback, "rest.bind-address", loopback));
        MiniClusterConfiguration configuration = new MiniClusterConfiguration.Builder()
                .setConfiguration(addresses).setCommonBindAddress(loopback).withRandomPorts().setNumSlotsPerTaskManager(4).build();
        try (MiniCluster cluster = new MiniCluster(configuration)) {
            cluster.start();
            for (String name : new String(System.in.readAllBytes()).split("\\s+")) {
                for (String backend : List.of("hashmap", "rocksdb")) {
                    String answer;
                    try {
                        answer = run(cluster, name, backend, args[0], args[1], List.of(args).contains(name));
                    } catch (Exception failure) {
                        answer = "breaks\t" + ExceptionUtils.getRootCauseMessage(failure).replaceAll("\\s+", " ");
                    }
                    System.out.println(name + " " + backend + "\t" + answer);
                }
            }
        }
        System.exit(0);
    }

    private static String run(MiniCluster cluster, String name, String backend, String from, String to, boolean mayDrop) throws Exception {
        Rig.reset(to.equals("-"));
        Map<String, String> options = Map.of("state.backend.type", backend, "parallelism.default", "1", "restart-strategy.type", "none");
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(Configuration.fromMap(options));
        Class.forName(name).getMethod("build", StreamExecutionEnvironment.class).invoke(null, env);
        JobGraph job = env.getStreamGraph().getJobGraph();
        if (!from.equals("-")) {
            job.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(Files.readString(Path.of(from, name + backend)), mayDrop));
        }
        cluster.submitJob(job).get();
        var result = cluster.requestJobResult(job.getJobID());
        if (!to.equals("-")) {
            while (!result.isDone() && !(Rig.hasEmitted && isRunning(cluster, job))) Thread.sleep(10);
            if (!result.isDone()) {
                String savepoint = cluster.triggerSavepoint(job.getJobID(), Path.of(to).toUri().toString(), true, SavepointFormatType.CANONICAL).get();
                Files.writeString(Path.of(to, name + backend), savepoint);
                result.get();
                return "written";
            }
        }
        result.get().toJobExecutionResult(ClusterProbe.class.getClassLoader());
        return Rig.highest.get() == Rig.TOTAL ? "restores" : "loses-data\tcounted to " + Rig.highest;
    }

    private static boolean isRunning(MiniCluster cluster, JobGraph job) throws Exception {
        for (var task : cluster.getExecutionGraph(job.getJobID()).get().getAllExecutionVertices()) {
            if (task.getExecutionState() != ExecutionState.RUNNING) return false;
        }
        return true;
    }
}
