package io.hdstore.application.traffic;

import java.util.List;

/** The records of a dataset that lie in a window and meet every condition. */
public record Selection(TimedDataset dataset, Window window, List<Condition> conditions) {
  public static final int MAX_CONDITIONS = 64;

  public Selection {
    conditions = List.copyOf(conditions);
    Traffic.requireWithin("The number of filters", Math.max(1, conditions.size()), MAX_CONDITIONS);
  }
}
