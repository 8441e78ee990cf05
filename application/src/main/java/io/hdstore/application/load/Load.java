package io.hdstore.application.load;

import io.hdstore.application.follow.RowHashes;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The load of one file. It makes a plan from the first records and writes by it. If a later record
 * overturns that plan, it discards the write, surveys the whole file and writes once more. So a
 * value counts the same wherever it stands, and yet most files are read once.
 */
final class Load {
  private final Destination destination;
  private final Executor executor;
  private final Loader.Request request;
  private final @Nullable FlowFormat flowFormat;
  private final @Nullable Schema schema;
  private final Loader.Progress progress;
  private final Inference inference;
  private final ZoneId zone;

  /** Some records after their conversion, with what they showed if that is being watched. */
  private record Step(
      Conversion.Result result, List<ColumnSurvey> shown, IntFunction<String> places) {}

  /**
   * @param schema null to infer one
   */
  Load(
      Executor executor,
      Loader.Request request,
      @Nullable Schema schema,
      long interval,
      Loader.Progress progress,
      Destination destination) {
    this.destination = destination;
    this.executor = executor;
    this.request = request;
    this.flowFormat = FlowFormats.named(request.format());
    this.schema = flowFormat == null ? schema : FlowFormats.schema(request, schema);
    this.progress = progress;
    this.inference = new Inference(request, interval);
    this.zone = FlowFormats.zone(request, flowFormat);
  }

  Loader.Outcome run() {
    try (Source source = open()) {
      SourceRows first = first(source);
      FlowFormat shown = flowFormat == null ? FlowFormats.shownBy(first, request, schema) : null;
      if (shown != null) {
        return new Load(
                executor,
                request.in(shown.format()),
                schema,
                Schema.DEFAULT_INTERVAL,
                progress,
                destination)
            .run();
      }
      refuseIfNothingShows(first);
      Survey sample = new Survey();
      sample.add(survey(cellsOf(first)));
      Plan guess = guess(sample);
      Loader.Outcome outcome = guess == null ? null : write(source, first, guess, sample, true);
      if (outcome != null) {
        return outcome;
      }
    }
    Survey whole = surveyAll();
    Plan plan = plan(whole);
    try (Source source = open()) {
      return Objects.requireNonNull(write(source, first(source), plan, whole, false));
    }
  }

  /**
   * @param survey what the plan rests on
   * @param isSample whether that is less than the whole file
   * @return null if the file overturned the sample, and nothing was written
   */
  private Loader.@Nullable Outcome write(
      Source source, SourceRows first, Plan plan, Survey survey, boolean isSample) {
    Conventions conventions = plan.conventions().in(zone);
    Converter conversion =
        flowFormat == null
            ? new Conversion(plan.schema(), conventions)
            : new FlowConversion(flowFormat, plan.schema(), conventions);
    Survey watched = schema == null && isSample ? survey : null;
    Function<SourceRows, Step> work =
        rows -> {
          List<Cells> cells = cellsOf(rows);
          List<ColumnSurvey> shown = watched == null ? List.of() : survey(cells);
          return new Step(conversion.convert(rows, cells), shown, rows.places());
        };
    Set<String> notices = new LinkedHashSet<>();
    long records = 0;
    try (Write write = destination.begin(plan.schema(), rows -> RowHashes.of(plan.schema(), rows));
        ReadAhead<Step> steps = new ReadAhead<>(source, withoutOpening(first), executor, work)) {
      for (Step step = steps.next(); step != null; step = steps.next()) {
        if (watched != null && watched.add(step.shown()) && !stillHolds(plan, watched)) {
          return null;
        }
        switch (step.result()) {
          case Conversion.Failed failed
              when isSample && (failed.unsettled() || watched != null) -> {
            return null;
          }
          case Conversion.Failed failed -> throw failed.refusal();
          case Conversion.Converted(List<Rows> converted, Set<String> more) -> {
            for (Rows rows : converted) {
              append(write, rows, records, step.places());
              records += rows.size();
            }
            notices.addAll(more);
            progress.advanced(records, source.fraction());
          }
        }
      }
      progress.advanced(records, 1);
      if (schema == null) {
        survey.columns().forEach(column -> column.mixture().ifPresent(notices::add));
      }
      return destination.commit(
          write,
          new Destination.Read(
              plan.schema(),
              schema == null,
              request.format(),
              plan.conventions(),
              source.finish(),
              source.bookmark(),
              Stream.concat(source.notices().stream(), notices.stream()).toList()));
    }
  }

  private static void append(Write write, Rows rows, long before, IntFunction<String> places) {
    try {
      if (rows.size() > 0) {
        write.append(rows);
      }
    } catch (InvalidRecord invalid) {
      throw new Refusal(places.apply((int) (invalid.position() - before)), invalid.reason());
    }
  }

  private Survey surveyAll() {
    Survey survey = new Survey();
    try (Source source = open();
        ReadAhead<List<ColumnSurvey>> steps =
            new ReadAhead<>(source, first(source), executor, rows -> survey(cellsOf(rows)))) {
      for (List<ColumnSurvey> shown = steps.next(); shown != null; shown = steps.next()) {
        survey.add(shown);
        progress.advanced(0, -1);
      }
    }
    return survey;
  }

  private boolean stillHolds(Plan plan, Survey survey) {
    Plan now = guess(survey);
    return now != null && now.schema().equals(plan.schema());
  }

  /** The plan, or null if only more of the file could give one. */
  private @Nullable Plan guess(Survey sample) {
    try {
      return plan(sample);
    } catch (Refusal notYet) {
      return null;
    }
  }

  private SourceRows withoutOpening(SourceRows first) {
    return destination.repeated() == 0
        ? first
        : first.take(IntStream.range(destination.repeated(), first.size()).toArray());
  }

  private Plan plan(Survey survey) {
    if (schema == null) {
      return inference.plan(survey);
    }
    Conventions known = destination.excerptConventions();
    if (known != null) {
      return new Plan(schema, known);
    }
    return flowFormat == null
        ? Plan.of(schema, survey)
        : FlowConversion.plan(flowFormat, schema, survey);
  }

  private Source open() {
    return destination.open(request.format());
  }

  private static SourceRows first(Source source) {
    return Objects.requireNonNull(source.next());
  }

  private void refuseIfNothingShows(SourceRows first) {
    if (schema == null
        && first.size() == 0
        && first.columns().stream().allMatch(each -> each.notation() instanceof Notation.Text)) {
      throw new Refusal(null, "it has no records to infer a schema from; give a schema");
    }
  }

  private List<ColumnSurvey> survey(List<Cells> columns) {
    return columns.stream()
        .map(cells -> TraitFinder.survey(cells, inference.mayBeTime(cells.name())))
        .toList();
  }

  private static List<Cells> cellsOf(SourceRows rows) {
    return rows.columns().stream().map(Cells::new).toList();
  }
}
