/** Results on their way from storage nodes to a query's caller. */
@NullMarked
package io.hdstore.adapters.fhdwp.results;

import org.jspecify.annotations.NullMarked;
