//! The proof that an order has been checked, so that it need not be checked twice.

use super::View;
use crate::orders::{Activation, Order};

/// An order that the rules allow. Only [`View::check`] makes one.
pub struct Legal(Order);

impl Legal {
    #[inline]
    pub(crate) fn order(&self) -> Order {
        self.0
    }
}

impl View<'_> {
    #[inline(always)]
    pub(crate) fn check(self, activation: Activation, order: Order) -> Option<Legal> {
        self.may_order(activation, order).then_some(Legal(order))
    }
}
