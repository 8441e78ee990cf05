/** What a query asks of storage nodes, how it lives and ends, and what it reports. */
@NullMarked
package io.hdstore.domain.query;

import org.jspecify.annotations.NullMarked;
