package io.hdstore.adapters.web.api;

import io.hdstore.adapters.web.server.Routes;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.load.Loader;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.sql.SqlService;
import io.hdstore.interchange.upload.Spool;
import org.springframework.http.HttpMethod;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

/** The routes under {@code /v1}. */
public final class Api implements AutoCloseable {
  private final Workers workers = new Workers();
  private final Queries queries;
  private final Datasets datasets;
  private final Changes changes;
  private final Loads loads;

  public Api(SqlService sql, Proxy proxy, Loader loader, Spool spool) {
    queries = new Queries(sql, workers);
    datasets = new Datasets(proxy, workers);
    changes = new Changes(proxy, workers);
    loads = new Loads(loader, datasets, spool, workers);
  }

  public RouterFunction<ServerResponse> routes() {
    return routes(loads::loadUpload);
  }

  /** The routes for the data folder's owner, who may also name files for the service to read. */
  public RouterFunction<ServerResponse> ownerRoutes() {
    return routes(loads::loadUploadOrLocalFile);
  }

  /** Call this once the listeners have closed. */
  @Override
  public void close() {
    workers.close();
  }

  private RouterFunction<ServerResponse> routes(HandlerFunction<ServerResponse> load) {
    return new Routes()
        .add(HttpMethod.POST, "/v1/query", queries::answer)
        .add(HttpMethod.GET, "/v1/datasets", datasets::list)
        .add(HttpMethod.POST, "/v1/datasets", datasets::create)
        .add(HttpMethod.GET, "/v1/datasets/{id}", datasets::describe)
        .add(HttpMethod.DELETE, "/v1/datasets/{id}", changes::drop)
        .add(HttpMethod.POST, "/v1/datasets/{id}/changes", changes::change)
        .add(HttpMethod.POST, "/v1/datasets/{id}/records", loads::addRecords)
        .add(HttpMethod.PUT, "/v1/datasets/{id}/records", loads::replaceRecords)
        .add(HttpMethod.POST, "/v1/loads", load)
        .add(HttpMethod.POST, "/v1/positions", datasets::positions)
        .build();
  }
}
