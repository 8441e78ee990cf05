/** The controller: runs a storage cluster's queries, and stops them when they end. */
@NullMarked
package io.hdstore.application.controller;

import org.jspecify.annotations.NullMarked;
