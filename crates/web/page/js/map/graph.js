// A state graph with a place for each state.

/** @import { Answers } from "../api.js" */
/** @import { Point } from "../board/geometry.js" */

export class StateGraph {
  /** @param {Answers["map"]} data */
  constructor(data) {
    this.data = data;
    this.size = data.x.length;
    this.extent = { x: largest(data.x), y: largest(data.y) };
    this.farthest = largest(data.distances);
  }

  /** @param {number} state @returns {Point} */
  place(state) {
    return { x: this.data.x[state], y: this.data.y[state] };
  }

  /** @param {number} state */
  successors(state) {
    return this.data.successors.slice(this.data.offsets[state], this.data.offsets[state + 1]);
  }

  /** A shortest path from this state to a goal. @param {number} state */
  pathFrom(state) {
    const { distances } = this.data;
    const path = [state];
    for (let left = distances[state] ?? 0; left > 0; left--) {
      path.push(this.successors(path[path.length - 1]).find((next) => distances[next] === left - 1) ?? state);
    }
    return path;
  }

  /** The state nearest to a place, or -1 if none is within reach. @param {Point} place @param {number} reach */
  nearest({ x, y }, reach) {
    let [best, least] = [-1, reach];
    for (let state = 0; state < this.size; state++) {
      const away = Math.hypot(this.data.x[state] - x, this.data.y[state] - y);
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
