package io.hdstore.application.load;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the flow format of a load, and its schema. */
final class FlowFormats {
  private static final List<FlowFormat> ALL =
      List.of(
          new NfdumpFormat(),
          new AwsVpcFormat(),
          new ZeekFormat(),
          new SuricataFormat(),
          new Goflow2Format());

  private FlowFormats() {}

  static @Nullable FlowFormat named(@Nullable FileFormat format) {
    return ALL.stream().filter(each -> each.format() == format).findFirst().orElse(null);
  }

  /**
   * The format that a file's first records show, unless the request asks for them as they are.
   *
   * @param schema that of the dataset or of the request, if either has one
   */
  static @Nullable FlowFormat shownBy(
      SourceRows first, Loader.Request request, @Nullable Schema schema) {
    boolean mayBeFlows =
        schema != null
            ? takesFlows(schema)
            : request.format() == null
                && request.timeField() == null
                && !(request.repeat() instanceof Loader.Repeat.Replace);
    Set<String> columns =
        first.columns().stream()
            .map(column -> FieldNames.looseKey(column.name()))
            .collect(Collectors.toSet());
    return ALL.stream()
        .filter(each -> mayBeFlows && each.isShownBy(columns))
        .findFirst()
        .orElse(null);
  }

  static Schema schema(Loader.Request request, @Nullable Schema known) {
    if (request.repeat() instanceof Loader.Repeat.Replace
        || (known != null && !takesFlows(known))) {
      throw new Refusal(
          ErrorCode.INVALID_REQUEST,
          null,
          request.datasetId() + " does not have the flow schema; load it into a new dataset");
    }
    return known == null ? FlowField.schema(request.datasetId()) : known;
  }

  /** The zone of times that have none. UTC is no safe guess for a tool that writes local times. */
  static ZoneId zone(Loader.Request request, @Nullable FlowFormat format) {
    if (request.zone() == null && format != null && format.writesLocalTimes()) {
      throw new Refusal(
          ErrorCode.INVALID_REQUEST,
          null,
          format.title()
              + " has local times with no zone. Name the zone that it was made in with --time-zone,"
              + " or time_zone in a request. It is best made with TZ=UTC, where no hour repeats");
    }
    return Objects.requireNonNullElse(request.zone(), ZoneOffset.UTC);
  }

  /** Whether it is the flow schema, with any fields that were added to it later. */
  static boolean takesFlows(Schema schema) {
    List<Field> fields = schema.fields();
    return fields.size() >= FlowField.values().length
        && Arrays.stream(FlowField.values())
            .allMatch(
                flow ->
                    fields.get(flow.position()).name().equals(flow.field().name())
                        && fields.get(flow.position()).type() == flow.field().type());
  }
}
