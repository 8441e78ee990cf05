/** What the collector remembers and counts for each exporter. */
@NullMarked
package io.hdstore.adapters.collector.exporter;

import org.jspecify.annotations.NullMarked;
