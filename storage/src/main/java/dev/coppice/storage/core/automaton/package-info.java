/**
 * Tests of texts by finite automata, which run on compressed text as it is. Start with {@link
 * dev.coppice.storage.core.automaton.DfaMatcher}.
 */
@NullMarked
package dev.coppice.storage.core.automaton;

import org.jspecify.annotations.NullMarked;
