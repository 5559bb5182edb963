// The parts of dealproof.proto that the pages use, as JSON. A field with its default is left out.

export interface GolfCards {
  columns?: {cards?: string[], faceDown?: number[]}[];
  slots?: {card?: string, coveredBy?: number[], faceDown?: boolean, x?: number, y?: number}[];
  foundation?: string;
  stock?: string[];
  gone?: string[];
}

export interface TheGameCards {
  deck?: number[];
  tops?: number[];
  hands?: {cards?: number[]}[];
  played?: number;
  gone?: number[];
}

export interface TheGameRules {
  cards?: {lowest: number, highest: number};
  hand?: number;
  play?: number;
  endgameMinimum?: number;
  players?: number;
  piles?: {kind: string}[];
  firstPlayer?: number;
}

export interface Instance {
  preset?: string;
  deal?: string;
  text?: string;
  order?: {tableau?: string, stockTop?: string, stockAt?: string};
  layout?: {text?: string, stock?: number};
  golf?: GolfCards;
  golfRules?: {ranks?: number, decks?: number, wilds?: number};
  theGame?: TheGameCards;
  theGameRules?: TheGameRules;
}

export interface Move {
  golf?: {card: string, place?: number};
  theGame?: {turn: number, card: number, pile: number};
  endTurn?: boolean;
}

export interface PlayOrder {
  golf?: NonNullable<Move["golf"]>[];
  theGame?: NonNullable<Move["theGame"]>[];
}

export interface Rules {
  game: string;
  notes?: string[];
}

export interface Chance {
  value?: number;
  low?: number;
  high?: number;
  exact?: boolean;
}

export interface MoveChance {
  move: Move;
  chance: Chance;
  cardsLeft?: number;
}

// A deal and the moves so far, as Advise and Analyze take them.
export interface Position {
  instance: Instance;
  played?: PlayOrder;
  turnEnded?: boolean;
}

export interface Calls {
  Describe: [
    object,
    {
      presets: {name: string, description: string, rules: Rules}[],
      limits: {maxTimeSeconds?: number},
    },
  ];
  Verify: [
    {instance: Instance, playOrder?: PlayOrder, withInstance?: boolean},
    {outcome: string, illegalMove?: number, reason?: string, rules: Rules, instance: Instance},
  ];
  Advise: [
    Position & {options?: object, withReview?: boolean},
    {
      chance: Chance,
      noChance?: boolean,
      moves?: MoveChance[],
      line?: Move[],
      estimatesFor?: string,
      mistakes?: {number?: number, played: MoveChance, better: MoveChance}[],
      reviewLimit?: string,
      rules: Rules,
    },
  ];
  Analyze: [
    Position & {options?: object},
    {
      result: {verdict: string, limit?: string, playOrder?: PlayOrder},
      moves?: {move: Move, verdict: string}[],
      recommended?: Move,
      losingMove?: {number?: number, move: Move, instead: Move},
      lostFromStart?: boolean,
    },
  ];
}
