export type Variant = 'vorchess' | 'vorchess3' | 'vortex' | 'vortex-free' | 'chess';
export type HouseRule =
  'free-castle' | 'pawns-never-bar' | 'safe-entry' | 'dead-pieces-bar' | 'scheduled-portals';
export type Color = 'white' | 'black' | 'red';
export type Role = 'pawn' | 'knight' | 'bishop' | 'rook' | 'queen' | 'king';
/** Such as `e2`, or `@` for the Vortex. */
export type Space = string;

export interface HouseRuleInfo {
  id: HouseRule;
  /** Such as `Free Castle`. */
  name: string;
  /** What it changes, in one sentence. */
  summary: string;
}

export interface Piece {
  space: Space;
  color: Color;
  role: Role;
  /** Its owner is out of a game of three. */
  dead?: boolean;
}

export interface Portal {
  space: Space;
  color: Color;
  /** It sits out its owner's next move. */
  resting: boolean;
}

export interface Position {
  turn: Color;
  /** Those still in, in the order of play. */
  players: Color[];
  /** Whether the player to move is in check. */
  check: boolean;
  pieces: Piece[];
  portals: Portal[];
}

export interface Move {
  /** Such as `e2e4`. */
  long: string;
  /** Such as `e4`. */
  san: string;
  from: Space;
  to: Space;
  /** What moves; left out for a portal. */
  role?: Role;
  /** Every space on the way, both ends and both portals included. */
  route: Space[];
  /** The index in `route` of the portal entered. The next is the one it comes out of. */
  transit?: number;
  captured?: Piece;
  /** The piece that a pawn becomes, where it is put. */
  promoted?: Piece;
  /** The rook's part of castling. */
  rook?: { from: Space; to: Space };
  lost_in_vortex?: boolean;
  king_leaves_castle?: boolean;
  /** The players who go out after it. */
  eliminated?: Color[];
}

export interface Outcome {
  /** `null` in a draw. */
  winner: Color | null;
  reason:
    | 'vortex'
    | 'checkmate'
    | 'stalemate'
    | 'repetition'
    | 'fifty-moves'
    | 'material'
    | 'agreement'
    | 'resignation'
    | 'time'
    | 'forfeit';
  points: Partial<Record<Color, number>>;
}
