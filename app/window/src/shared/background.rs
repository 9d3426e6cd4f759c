//! Bringing the results of other threads to the window's.

use inarow_base::job::{Background, Delivery};

/// Gives a model its background: each result comes to `page` as a message.
pub fn delivering_to<T: 'static, M: Send + 'static>(
    page: &relm4::Sender<M>,
    message: fn(Delivery<T>) -> M,
) -> Background<T> {
    let page = page.clone();
    Background::new(move |delivery| drop(page.send(message(delivery))))
}

/// A background whose results are given to `receive`, unless their job was cancelled.
pub fn calling<T: Send + 'static>(mut receive: impl FnMut(T) + 'static) -> Background<T> {
    let (sender, deliveries) = relm4::channel::<Delivery<T>>();
    relm4::spawn_local(async move {
        while let Some(delivery) = deliveries.recv().await {
            if let Some(result) = delivery.into_current() {
                receive(result);
            }
        }
    });
    delivering_to(&sender, |delivery| delivery)
}

/// A sender whose messages reach `page`, wrapped by `wrap`.
pub fn relay<T: 'static, M: 'static>(
    page: &relm4::Sender<M>,
    wrap: fn(T) -> M,
) -> relm4::Sender<T> {
    let (sender, received) = relm4::channel();
    relm4::spawn_local(received.forward(page.clone(), wrap));
    sender
}

/// Does `work` to its end, and gives `then` the result.
pub fn run<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    then: impl FnOnce(T) + 'static,
) {
    calling(crate::widgets::once(then)).run(work);
}
