package io.hdstore.testservers.kafka;

import java.io.IOException;
import java.io.OutputStream;
import kafka.Kafka;
import kafka.tools.StorageTool;

/** Runs a broker from a properties file, until its standard input ends. */
public final class Broker {
  private static final String CLUSTER_ID = "aGRzdG9yZS10ZXN0cy0wMQ";

  private Broker() {}

  public static void main(String[] arguments) {
    Thread.ofPlatform().daemon().start(Broker::haltWithParent);
    String[] format = {"format", "--ignore-formatted", "-t", CLUSTER_ID, "-c", arguments[0]};
    if (StorageTool.execute(format, System.out) == 0) {
      Kafka.main(arguments);
    }
  }

  private static void haltWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException gone) {
      System.err.println("Standard input failed: " + gone);
    }
    Runtime.getRuntime().halt(0);
  }
}
