use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api_error::{ApiError, ApiResult};

/// Requests that may wait in a [`Lane`].
const LANE_LENGTH: usize = 32;

/// A short queue for a few threads.
pub(super) struct Lane {
    places: Semaphore,
    threads: Arc<Semaphore>,
}

impl Lane {
    pub(super) fn new(threads: usize) -> Lane {
        Lane { places: Semaphore::new(LANE_LENGTH), threads: Semaphore::new(threads).into() }
    }

    pub(super) async fn enter(&self) -> ApiResult<OwnedSemaphorePermit> {
        let full = |_| ApiError::busy("the server has too much analysis to do; try again soon");
        let _place = self.places.try_acquire().map_err(full)?;
        self.threads.clone().acquire_owned().await.map_err(ApiError::internal)
    }
}

#[tokio::test]
async fn a_full_lane_refuses_and_drains() {
    let lane = Arc::new(Lane::new(1));
    let (running, mut waiting) = (lane.enter().await.unwrap(), tokio::task::JoinSet::new());
    for lane in std::iter::repeat_n(lane.clone(), LANE_LENGTH) {
        waiting.spawn(async move { lane.enter().await.is_ok() });
    }
    while lane.places.available_permits() > 0 {
        tokio::task::yield_now().await;
    }
    assert!(lane.enter().await.is_err_and(|error| error.is_passing()));
    drop(running);
    assert_eq!(waiting.join_all().await, [true; LANE_LENGTH]);
}
