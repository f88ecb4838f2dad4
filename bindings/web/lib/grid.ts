/** A shape other than a square with the digits from 1 to its side. */
export interface Shape {
  /** Those of the main grid. */
  readonly rows: number;
  readonly columns: number;
  /** What the number 1 in a cell counts for: 0 or 1. */
  readonly leastDigit: number;
  /** The places in the main grid that are no cells. They hold 0. */
  readonly holes: readonly number[];
  readonly layers: readonly Layer[];
}

/** A group of extra cells. They come after those of the main grid. */
export interface Layer {
  readonly name: string;
  /** The name of its first cell in rules, such as `r11c1`, and that cell's place among all. */
  readonly corner: string;
  readonly start: number;
  readonly columns: number;
  readonly length: number;
}

/** A completed grid. */
export class Grid {
  constructor(
    /** The digits in reading order, and then those of any layers. */
    readonly cells: Uint8Array,
    /** How each digit is written. */
    readonly symbols: readonly string[],
    readonly shape?: Shape,
  ) {}

  get side(): number {
    return this.shape ? Math.max(this.shape.rows, this.shape.columns) : this.symbols.length;
  }

  /** Those of the main grid. */
  get rows(): number[][] {
    const { rows, columns } = this.shape ?? { rows: this.side, columns: this.side };
    return inRows(this.cells.subarray(0, rows * columns), columns);
  }

  /** The rows of each layer, by its name. */
  get layers(): Record<string, number[][]> {
    const entry = ({ name, start, length, columns }: Layer): [string, number[][]] => [
      name,
      inRows(this.cells.subarray(start, start + length), columns),
    ];
    return Object.fromEntries(this.shape?.layers.map(entry) ?? []);
  }

  /** One symbol a cell, on one line. A hole is a dot. */
  toString(): string {
    return this.cells.reduce((line, digit) => line + (this.symbols[digit - 1] ?? "."), "");
  }

  toJSON(): string {
    return this.toString();
  }
}

function inRows(cells: Uint8Array, columns: number): number[][] {
  const length = Math.ceil(cells.length / columns);
  return Array.from({ length }, (_, row) => [
    ...cells.subarray(row * columns, (row + 1) * columns),
  ]);
}

/** A grid, or its text in any form. */
export type GridLike = Pick<Grid, "cells"> | string;
