/** What all roles must agree on: the datasets, the clusters, and which cluster holds what. */
@NullMarked
package io.hdstore.application.registry;

import org.jspecify.annotations.NullMarked;
