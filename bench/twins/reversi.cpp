// Plays reversi by alpha-beta search, with squares, moves and boards as values.
#include "harness.h"
#include "list.h"

#include <memory>
#include <optional>

using std::make_unique, std::optional, std::unique_ptr;

enum { SIDE = 8, UNBEATABLE = 100000 };
enum Disc { White = -1, None, Black };

struct Square {
  int row, column;
  bool on_board() const { return row >= 0 && row < SIDE && column >= 0 && column < SIDE; }
  Square neighbour(int direction) const {
    static const int down[] = {-1, -1, -1, 0, 0, 1, 1, 1}, across[] = {-1, 0, 1, -1, 1, -1, 0, 1};
    return {row + down[direction], column + across[direction]};
  }
  int edge_count() const { return (row % (SIDE - 1) == 0) + (column % (SIDE - 1) == 0); }
};

struct Move {
  Square square;
  List<Square> flips;
};

class Board {
public:
  Board() {
    discs_[3][3] = discs_[4][4] = White;
    discs_[3][4] = discs_[4][3] = Black;
  }
  Disc turn() const { return turn_; }
  Disc at(Square square) const {
    return square.on_board() ? discs_[square.row][square.column] : None;
  }
  List<Move> legal_moves() const {
    List<Move> moves;
    for (int i = 0; i < SIDE * SIDE; i++)
      if (auto move = move_at({i / SIDE, i % SIDE}))
        moves.add(std::move(*move));
    return moves;
  }
  // A null move is a pass.
  Board after(const Move *move) const {
    Board board = *this;
    if (move) {
      board.claim(move->square);
      for (Square square : move->flips)
        board.claim(square);
    }
    board.turn_ = Disc(-turn_);
    return board;
  }

private:
  void claim(Square square) { discs_[square.row][square.column] = turn_; }
  optional<Move> move_at(Square square) const {
    if (at(square) != None)
      return {};
    optional<Move> move;
    for (int direction = 0; direction < 8; direction++) {
      Square first = square.neighbour(direction), end = first;
      int length = 0;
      for (; at(end) == -turn_; length++)
        end = end.neighbour(direction);
      if (!length || at(end) != turn_)
        continue;
      if (!move)
        move = Move{square, {}};
      for (Square flip = first; length--; flip = flip.neighbour(direction))
        move->flips.add(flip);
    }
    return move;
  }

  Disc discs_[SIDE][SIDE] = {}, turn_ = Black;
};

// Counts discs, for the side whose turn it is.
struct Evaluator {
  virtual ~Evaluator() = default;
  virtual int weight(Square) const { return 1; }
  virtual int score(const Board &board) const {
    int score = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
      Square square{i / SIDE, i % SIDE};
      if (Disc disc = board.at(square); disc != None)
        score += disc * weight(square);
    }
    return score * board.turn();
  }
};

struct PositionalEvaluator : Evaluator {
  int weight(Square square) const override {
    int edges = square.edge_count();
    return edges == 2 ? 25 : Evaluator::weight(square) + 3 * edges;
  }
};

struct MobilityEvaluator : PositionalEvaluator {
  int score(const Board &board) const override {
    return PositionalEvaluator::score(board) + 2 * int(board.legal_moves().count());
  }
};

struct Player {
  virtual ~Player() = default;
  virtual optional<Move> choose_move(const Board &board) = 0;
};

class SearchPlayer : public Player {
public:
  SearchPlayer(unique_ptr<Evaluator> evaluator, int depth)
      : evaluator_(std::move(evaluator)), depth_(depth) {}
  long positions_seen() const { return positions_seen_; }
  optional<Move> choose_move(const Board &board) override {
    optional<Move> best;
    search(board, depth_, -UNBEATABLE, UNBEATABLE, &best);
    return best;
  }

private:
  int search(const Board &board, int depth, int alpha, int beta, optional<Move> *best) {
    positions_seen_++;
    List<Move> moves = depth ? board.legal_moves() : List<Move>();
    if (!moves.count())
      return evaluator_->score(board);
    for (Move &move : moves) {
      if (alpha >= beta)
        break;
      int score = -search(board.after(&move), depth - 1, -beta, -alpha, nullptr);
      if (score > alpha) {
        alpha = score;
        if (best)
          *best = std::move(move);
      }
    }
    return alpha;
  }

  unique_ptr<Evaluator> evaluator_;
  int depth_;
  long positions_seen_ = 0;
};

static long play(Player &black, Player &white) {
  Board board;
  for (int i = 0; i < 4; i++) {
    List<Move> moves = board.legal_moves();
    board = board.after(&moves[random_below(moves.count())]);
  }
  long record = 0;
  for (int passes = 0; passes < 2;) {
    optional<Move> move = (board.turn() == Black ? black : white).choose_move(board);
    passes = move ? 0 : passes + 1;
    record =
        (record * 67 + (move ? move->square.row * SIDE + move->square.column : 0)) % 1000000007;
    board = board.after(move ? &*move : nullptr);
  }
  return record;
}

static long run(long games) {
  long checksum = 0;
  for (long game = 0; game < games; game++) {
    SearchPlayer black(game % 2 ? make_unique<PositionalEvaluator>() : make_unique<Evaluator>(), 3);
    SearchPlayer white(make_unique<MobilityEvaluator>(), 2);
    checksum += play(black, white);
    checksum += black.positions_seen() + white.positions_seen();
  }
  return checksum;
}

int main() { return measure(run, 7); }
