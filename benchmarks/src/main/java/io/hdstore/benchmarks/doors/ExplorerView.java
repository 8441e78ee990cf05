package io.hdstore.benchmarks.doors;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The requests that the console's explorer sends for one view, from the document that it uses. */
record ExplorerView(String name, Span span, List<Map<String, ?>> filters, String stackedBy) {
  private static final String DOCUMENT = "/console/explorer/queries.graphql";
  private static final List<String> PANELS = List.of("ip_src", "ip_dst", "port_dst");

  static List<ExplorerView> of(Span all) {
    return List.of(
        new ExplorerView("Default", all, List.of(), "proto"),
        new ExplorerView("Filtered on port 443", all, is("port_dst", "443"), "proto"),
        new ExplorerView("Filtered on one host", all, is("ip", "10.0.0.7"), "proto"),
        new ExplorerView(
            "Zoomed to 30 minutes", all.last(Duration.ofMinutes(30)), List.of(), "proto"),
        new ExplorerView("Stacked by source", all, List.of(), "ip_src"));
  }

  /** Returns the milliseconds of all the requests. Each run has a window of its own. */
  double load(Web web, int run) throws IOException {
    String document = web.get(DOCUMENT);
    Map<String, Object> variables = new HashMap<>();
    variables.putAll(Map.of("dataset", "ipflow", "measure", "bits", "where", filters));
    variables.putAll(Map.of("from", span.from() + run, "to", span.to(), "by", stackedBy));
    double millis = 0;
    for (String operation : List.of("Datasets", "Extent", "Chart")) {
      millis += send(web, document, operation, variables);
    }
    for (String panel : PANELS) {
      variables.put("by", panel);
      millis += send(web, document, "Top", variables);
    }
    return millis;
  }

  private static double send(Web web, String document, String operation, Map<String, ?> variables)
      throws IOException {
    var request = Map.of("query", document, "operationName", operation, "variables", variables);
    return web.graphQl(IpflowQuestions.PATH, request).millis();
  }

  private static List<Map<String, ?>> is(String field, String value) {
    return List.of(Map.of("field", field, "values", value));
  }
}
