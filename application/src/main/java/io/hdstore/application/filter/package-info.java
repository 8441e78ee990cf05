/** The filter node, which rules out batches from copies of the storage nodes' indexes. */
@NullMarked
package io.hdstore.application.filter;

import org.jspecify.annotations.NullMarked;
