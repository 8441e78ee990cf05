package io.hdstore.adapters.web.mcp.tools;

import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.traffic.Traffic;
import io.hdstore.application.traffic.TrafficSession;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.interchange.text.ValueText;
import java.time.Clock;

/** Runs the tools through this process's SQL sessions. */
public final class StoreTools implements Tools {
  private final SqlService sql;
  private final Proxy proxy;
  private final Traffic traffic;
  private final Clock clock;

  public StoreTools(SqlService sql, Proxy proxy, Clock clock) {
    this.sql = sql;
    this.proxy = proxy;
    this.traffic = new Traffic(sql, proxy, ValueText::of);
    this.clock = clock;
  }

  @Override
  public String call(Call call) {
    var arguments = new Arguments(call.arguments(), clock.instant());
    if (arguments.has("sql")) {
      try (SqlSession session = sql.openSession(call.identity())) {
        var tools = new SqlTools(session, arguments, call.lifecycle());
        return (call.tool().equals("query") ? tools.query() : tools.estimate()).toJson();
      }
    }
    try (TrafficSession session = traffic.open(call.identity(), call.lifecycle())) {
      Table answer =
          switch (call.tool()) {
            case "list_datasets" -> datasetTools(session, call).list();
            case "describe_dataset" ->
                datasetTools(session, call).describe(arguments.text("dataset"));
            case "top_n" -> new TrafficTools(session, arguments).top();
            case "time_series" -> new TrafficTools(session, arguments).timeSeries();
            default -> throw new IllegalArgumentException("No tool is named " + call.tool());
          };
      return answer.toJson();
    }
  }

  private DatasetTools datasetTools(TrafficSession session, Call call) {
    return new DatasetTools(session, FlowDatasets.withView(proxy.datasets(call.identity())));
  }
}
