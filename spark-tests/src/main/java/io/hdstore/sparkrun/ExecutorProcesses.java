package io.hdstore.sparkrun;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;
import org.apache.spark.sql.SparkSession;

/**
 * Starts two of Spark's own executors, with one core each and the driver's JVM flags. Spark's
 * {@code local-cluster} would need an installation, and always opens web pages.
 */
public final class ExecutorProcesses implements ExternalClusterManager {
  private static final String MASTER = "two-processes";
  private static final String LOOPBACK = "127.0.0.1";
  private static final int COUNT = 2;

  public static SparkSession.Builder session(Path scratch) {
    return SparkSession.builder()
        .master(MASTER)
        .appName("hdstore")
        .config("spark.driver.host", LOOPBACK)
        .config("spark.driver.bindAddress", LOOPBACK)
        .config("spark.ui.enabled", false)
        .config("spark.local.dir", scratch.toString())
        .config("spark.sql.warehouse.dir", scratch.resolve("warehouse").toString())
        .config("spark.sql.artifact.isolation.enabled", false)
        .config("spark.sql.shuffle.partitions", COUNT)
        .config("spark.locality.wait", 0);
  }

  @Override
  public boolean canCreate(String master) {
    return master.equals(MASTER);
  }

  @Override
  public TaskScheduler createTaskScheduler(SparkContext context, String master) {
    return new TaskSchedulerImpl(context);
  }

  @Override
  public SchedulerBackend createSchedulerBackend(
      SparkContext context, String master, TaskScheduler scheduler) {
    return new CoarseGrainedSchedulerBackend(
        (TaskSchedulerImpl) scheduler, context.env().rpcEnv()) {
      @Override
      public void start() {
        super.start();
        for (int id = 0; id < COUNT; id++) {
          launch(id, context.conf().get("spark.driver.port"), applicationId());
        }
      }

      @Override
      public boolean sufficientResourcesRegistered() {
        return totalRegisteredExecutors().get() == COUNT;
      }
    };
  }

  @Override
  public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
    ((TaskSchedulerImpl) scheduler).initialize(backend);
  }

  /** An executor ends by itself when it loses its driver. */
  private static void launch(int id, String driverPort, String application) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.add("org.apache.spark.executor.CoarseGrainedExecutorBackend");
    command.add("--driver-url");
    command.add("spark://CoarseGrainedScheduler@" + LOOPBACK + ":" + driverPort);
    command.addAll(List.of("--executor-id", Integer.toString(id), "--app-id", application));
    command.addAll(List.of("--hostname", LOOPBACK, "--bind-address", LOOPBACK, "--cores", "1"));
    try {
      var executor = new ProcessBuilder(command);
      executor.environment().put("SPARK_LOCAL_IP", LOOPBACK);
      executor
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.INHERIT)
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
