/** A process as a member of a cluster: its roles, its listeners and its ways to the others. */
@NullMarked
package io.hdstore.bootstrap.cluster;

import org.jspecify.annotations.NullMarked;
