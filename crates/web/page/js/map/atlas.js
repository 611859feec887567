// A state graph with a place for each state.

/** @import { Graph, Point } from "../types.js" */

export class Atlas {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.size = graph.x.length;
    this.extent = { x: largest(graph.x), y: largest(graph.y) };
    this.farthest = largest(graph.distances);
  }

  /** @param {number} state @returns {Point} */
  place(state) {
    return { x: this.graph.x[state], y: this.graph.y[state] };
  }

  /** @param {number} state */
  successors(state) {
    return this.graph.successors.slice(this.graph.offsets[state], this.graph.offsets[state + 1]);
  }

  /** The states from this one to a goal, each one move closer. @param {number} state */
  wayFrom(state) {
    const { distances } = this.graph;
    const way = [state];
    for (let left = distances[state] ?? 0; left > 0; left--) {
      way.push(this.successors(way[way.length - 1]).find((next) => distances[next] === left - 1) ?? state);
    }
    return way;
  }

  /** The state nearest to a place, or -1 if none is within reach. @param {Point} place @param {number} reach */
  nearest({ x, y }, reach) {
    let [best, least] = [-1, reach];
    for (let state = 0; state < this.size; state++) {
      const away = Math.hypot(this.graph.x[state] - x, this.graph.y[state] - y);
      if (away < least) [best, least] = [state, away];
    }
    return best;
  }
}

/** @param {(number | null)[]} numbers */
function largest(numbers) {
  let most = 0;
  for (const number of numbers) most = Math.max(most, number ?? 0);
  return most;
}
