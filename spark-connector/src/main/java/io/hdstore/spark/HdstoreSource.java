package io.hdstore.spark;

import io.hdstore.spark.dataset.Dataset;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.SessionConfigSupport;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** {@code format("hdstore")}. Settings under {@code spark.datasource.hdstore} are options too. */
public final class HdstoreSource implements DataSourceRegister, SessionConfigSupport {
  @Override
  public String shortName() {
    return "hdstore";
  }

  @Override
  public String keyPrefix() {
    return shortName();
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return describe(new Options(options)).sparkSchema();
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> given) {
    Options options = new Options(new CaseInsensitiveStringMap(given));
    return new DatasetTable(options, describe(options));
  }

  private static Dataset describe(Options options) {
    return Dataset.of(options.service().schema(options.dataset()));
  }
}
