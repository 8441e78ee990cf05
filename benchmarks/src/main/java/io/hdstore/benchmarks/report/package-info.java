/** Results as Markdown and as a chart. */
@NullMarked
package io.hdstore.benchmarks.report;

import org.jspecify.annotations.NullMarked;
