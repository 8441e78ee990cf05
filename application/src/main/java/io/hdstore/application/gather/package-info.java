/** The caller's side of a query: it dispatches scans, and makes one answer of the nodes' shares. */
@NullMarked
package io.hdstore.application.gather;

import org.jspecify.annotations.NullMarked;
