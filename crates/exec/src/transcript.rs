//! What the two sides of a conversation said.

use std::collections::VecDeque;

use serde::Serialize;

/// Of a longer transcript, the end is kept.
const MAX_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Program,
    Interactor,
}

/// What one side said before the other spoke.
#[derive(Clone, Debug)]
pub struct Turn {
    pub side: Side,
    pub said: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Transcript {
    turns: VecDeque<Turn>,
    bytes: usize,
    is_closed: bool,
}

impl Transcript {
    pub(crate) fn add(&mut self, side: Side, said: &[u8]) {
        match self.turns.back_mut() {
            _ if self.is_closed => return,
            Some(turn) if turn.side == side && turn.said.len() < MAX_BYTES / 4 => {
                turn.said.extend(said)
            }
            _ => self.turns.push_back(Turn { side, said: said.into() }),
        }
        self.bytes += said.len();
        while self.bytes > MAX_BYTES
            && let Some(oldest) = self.turns.pop_front()
        {
            self.bytes -= oldest.said.len();
        }
    }

    /// What is said from now on is not kept.
    pub(crate) fn close(&mut self) {
        self.is_closed = true;
    }

    pub(crate) fn said_by(&self, side: Side) -> Vec<u8> {
        self.turns.iter().filter(|it| it.side == side).flat_map(|it| &it.said).copied().collect()
    }

    pub(crate) fn into_turns(self) -> Vec<Turn> {
        self.turns.into()
    }
}
