package io.hdstore.adapters.proxy;

/** The names that the proxy's HTTP API and its client share. */
public final class Api {
  public static final int PORT = 6986;

  public static final String HEALTH = "/health";
  public static final String DATASETS = "/v1/datasets";
  public static final String CHANGES = "/v1/changes";
  public static final String POSITIONS = "/v1/positions";
  public static final String TOPOLOGY = "/v1/topology";
  public static final String QUERY = "/v1/query";
  public static final String DISPATCH = "/v1/dispatch/";

  public static final String AUTHORIZATION = "authorization";

  /** The user for whom a door asks, encoded as in a form. */
  public static final String USER = "hd-user";

  /** With this as its {@code Prefer} header, a request that takes long gets 102s meanwhile. */
  public static final String PROCESSING = "processing";

  public static final String PROTOBUF = "application/x-protobuf";
  public static final String JSON = "application/json";

  /** The answer to {@code POST /v1/query/stop}, with the status 410. */
  public static final String STOP_IS_GONE =
      """
      {"error":{"code":"gone","message":"POST /v1/query/stop is gone. Use the gRPC call \
      QueryDispatchService/CancelQuery at a controller, or POST /v1/query/ID/cancel at the proxy"}}
      """;

  private Api() {}
}
