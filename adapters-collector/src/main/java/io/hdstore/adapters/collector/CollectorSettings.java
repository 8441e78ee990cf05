package io.hdstore.adapters.collector;

import io.hdstore.adapters.collector.exporter.ExporterRules;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;

/**
 * How a collector runs.
 *
 * @param addresses where it listens, each for every protocol
 * @param stateFile where templates and sampling rates are kept over a restart
 * @param bufferBytes the memory for flows that are not yet written
 */
public record CollectorSettings(
    List<InetSocketAddress> addresses, ExporterRules rules, Path stateFile, long bufferBytes) {}
