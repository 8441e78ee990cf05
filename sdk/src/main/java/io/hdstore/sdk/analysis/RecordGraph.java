package io.hdstore.sdk.analysis;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Addresses;
import io.hdstore.sdk.query.QueryHandle;
import io.hdstore.sdk.query.TypeHints;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jgrapht.Graph;
import org.jgrapht.GraphPath;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.scoring.PageRank;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.AsUnmodifiableGraph;
import org.jgrapht.graph.DefaultDirectedWeightedGraph;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.MaskSubgraph;
import org.jspecify.annotations.Nullable;

/**
 * The directed graph of a result, with one edge for each distinct pair of two columns. A vertex is
 * a value's text, such as an address. A row with a null at either end is left out.
 */
public final class RecordGraph {
  private static final double DAMPING = 0.85;
  private static final int MAX_ROUNDS = 200;
  private static final double TOLERANCE = 1e-13;

  private final Graph<String, DefaultWeightedEdge> graph =
      new DefaultDirectedWeightedGraph<>(DefaultWeightedEdge.class);
  private final boolean ofAddresses;

  private RecordGraph(QueryHandle rows, String source, String target, @Nullable String weight) {
    try (rows) {
      VectorSchemaRoot batch = rows.batch();
      FieldVector sources = vertices(batch, source);
      FieldVector targets = vertices(batch, target);
      FieldVector weights = weight == null ? null : BatchColumns.find(batch, weight);
      if (weights != null && !BatchColumns.isNumeric(weights)) {
        throw refusal("the weights in " + weight + " are not numbers");
      }
      ofAddresses =
          TypeHints.holdsAddresses(sources.getField())
              || TypeHints.holdsAddresses(targets.getField());
      Map<String, String> names = new HashMap<>();
      while (rows.next()) {
        for (int row = 0; row < batch.getRowCount(); row++) {
          if (!sources.isNull(row) && !targets.isNull(row)) {
            add(vertex(sources, row, names), vertex(targets, row, names), weights, row);
          }
        }
      }
    }
  }

  /** Every edge weighs 1. The handle is closed. */
  public static RecordGraph of(QueryHandle rows, String source, String target) {
    return new RecordGraph(rows, source, target, null);
  }

  /** An edge weighs the sum of its rows' weights. The handle is closed. */
  public static RecordGraph of(QueryHandle rows, String source, String target, String weight) {
    return new RecordGraph(rows, source, target, weight);
  }

  /** For any other algorithm of JGraphT. */
  public Graph<String, DefaultWeightedEdge> graph() {
    return new AsUnmodifiableGraph<>(graph);
  }

  /**
   * Those that an edge joins to the vertex, in either direction; none if it is not in the graph.
   */
  public Set<String> neighbours(String vertex) {
    return around(vertex, known -> Graphs.neighborListOf(graph, known));
  }

  public Set<String> successors(String vertex) {
    return around(vertex, known -> Graphs.successorListOf(graph, known));
  }

  public Set<String> predecessors(String vertex) {
    return around(vertex, known -> Graphs.predecessorListOf(graph, known));
  }

  /** The vertices of a path with the fewest edges, with both ends, or none if there is no path. */
  public List<String> shortestPath(String from, String to) {
    return path(from, to, new BFSShortestPath<>(graph)::getPath);
  }

  /** The same for the least sum of weights. */
  public List<String> lightestPath(String from, String to) {
    return path(from, to, new DijkstraShortestPath<>(graph)::getPath);
  }

  /** The groups that edges join in any direction, largest first. */
  public List<Set<String>> components() {
    return largestFirst(new ConnectivityInspector<>(graph).connectedSets());
  }

  /** The groups in which each vertex has a path to each other, largest first. */
  public List<Set<String>> strongComponents() {
    return largestFirst(new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets());
  }

  /** Each vertex's PageRank with a damping of 0.85, greatest first. The ranks add up to 1. */
  public SequencedMap<String, Double> pageRank() {
    // A vertex whose edges all weigh nothing would divide by zero.
    var weighty = new MaskSubgraph<>(graph, _ -> false, edge -> graph.getEdgeWeight(edge) == 0);
    SequencedMap<String, Double> ranks = new LinkedHashMap<>();
    new PageRank<>(weighty, DAMPING, MAX_ROUNDS, TOLERANCE)
        .getScores().entrySet().stream()
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .forEachOrdered(rank -> ranks.put(rank.getKey(), rank.getValue()));
    return ranks;
  }

  /** One string for each vertex, which all its edges share. */
  private String vertex(FieldVector column, int row, Map<String, String> names) {
    return names.computeIfAbsent(
        column.getObject(row).toString(),
        name -> {
          graph.addVertex(name);
          return name;
        });
  }

  private void add(String from, String to, @Nullable FieldVector weights, int row) {
    DefaultWeightedEdge edge = graph.getEdge(from, to);
    double earlier = edge == null ? 0 : graph.getEdgeWeight(edge);
    edge = edge == null ? graph.addEdge(from, to) : edge;
    if (weights != null) {
      double weight = weights.isNull(row) ? 0 : BatchColumns.number(weights, row);
      if (weight < 0 || !Double.isFinite(weight)) {
        throw refusal(
            "%s from %s to %s is %s, and a weight is finite and not negative"
                .formatted(weights.getName(), from, to, weight));
      }
      graph.setEdgeWeight(edge, earlier + weight);
    }
  }

  private Set<String> around(String vertex, Function<String, List<String>> others) {
    return new TreeSet<>(known(vertex).map(others).orElse(List.of()));
  }

  private List<String> path(
      String from,
      String to,
      BiFunction<String, String, @Nullable GraphPath<String, DefaultWeightedEdge>> search) {
    return known(from)
        .flatMap(start -> known(to).map(end -> search.apply(start, end)))
        .map(GraphPath::getVertexList)
        .orElse(List.of());
  }

  /** An address may be spelt in any way. */
  private Optional<String> known(String vertex) {
    return Optional.of(vertex)
        .filter(graph::containsVertex)
        .or(() -> Addresses.parse(vertex).filter(_ -> ofAddresses).map(Addresses::format))
        .filter(graph::containsVertex);
  }

  private static FieldVector vertices(VectorSchemaRoot batch, String name) {
    FieldVector column = BatchColumns.find(batch, name);
    if (!(column instanceof VarCharVector) && !BatchColumns.isNumeric(column)) {
      throw refusal(name + " holds no addresses, strings or numbers");
    }
    return column;
  }

  private static List<Set<String>> largestFirst(List<Set<String>> groups) {
    return groups.stream().sorted(Comparator.comparingInt(group -> -group.size())).toList();
  }

  private static HdException refusal(String reason) {
    return new HdException(ErrorCode.INVALID_REQUEST, "Cannot build the graph: " + reason);
  }
}
